const awsCall = String.raw`operation error [\w ]{1,60}: \w+, https response error StatusCode: \d+, `;
const awsIds = String.raw`RequestID: [^\s,]*, (?:HostID: [^\s,]*, )?`;
const awsTransport = new RegExp(`${awsCall}${awsIds}(?:api error )?`, 'g');

/** An error's text without the operation, status and ids that the AWS SDK puts before the API's own words. */
export const withoutSdkWords = (text: string) => text.replace(awsTransport, '');

const awsOldTransport = /:?\s+status code: \d+, request id: [^\s,]*(?:, host id: \S+)?/g;
const labelledId = /[\s,]+(?:[a-z]+-)?(?:(?:request|trace|correlation)[ -]?id|help token) ?[:=] ?[^\s,]+/gi;
const longPath = /(?<=https?:\/\/[^\s/"]+\/)[^\s"]{30,}/g;

/** The same for one line that has no room: also without ids, and with only the hosts of long URLs. */
export const withoutReferences = (text: string) =>
	withoutSdkWords(text).replace(awsOldTransport, '').replace(labelledId, '').replace(longPath, '…');
