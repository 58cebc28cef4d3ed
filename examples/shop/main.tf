provider "aws" {
  region = "us-east-1"
}

module "network" {
  source = "./modules/network"
}

module "storage" {
  source = "./modules/storage"
}

module "app" {
  source    = "./modules/app"
  vpc_id    = module.network.vpc_id
  subnet_id = module.network.private_subnet_id
  egress_ip = module.network.egress_ip
  receipts  = module.storage.receipts_arn
}
